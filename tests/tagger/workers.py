"""Functions for worker processes, which must be able to import them."""

import os
import signal
import time
from pathlib import Path

from analytics.tagger.batches import BatchTagger


def square_slowly(number):
    time.sleep(0.02 * (number % 3))
    return number**2


def reciprocal(number):
    return 1 / number


def die_once_on_three(marker, number):
    if number == 3 and not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return number


def die_on_three(number):
    if number == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return number


def announce_and_wait(folder):
    Path(folder, str(os.getpid())).touch()
    time.sleep(120)


class PoisonedTagger(BatchTagger):
    def __call__(self, batch):
        if any(text == "poison" for _, text in batch):
            os.kill(os.getpid(), signal.SIGKILL)
        return super().__call__(batch)


class DoomedTagger(BatchTagger):
    def __call__(self, batch):
        os.kill(os.getpid(), signal.SIGKILL)
