import gzip
import json

import numpy as np
import pytest

from analytics.tagger.options import TaggerOptions
from analytics.tagger.tagger import Tagger

RIGHT = {
    "words": ["Congress", "raised", "taxes", "."],
    "tags": ["NNP", "VBD", "NNS", "."],
    "heads": [1, 1, 1, 1],
    "deps": ["nsubj", "root", "obj", "punct"],
    "frames": [{"predicate": 1, "args": [["ARG0", 0, 1], ["V", 1, 2], ["ARG1", 2, 3]]}],
}
# A convention that the packaged tagger does not follow, and a label that it has no class for.
NOVEL = {"words": RIGHT["words"], "frames": [{"predicate": 1, "args": [["ARG0", 0, 1], ["ARG2", 2, 3]]}]}
UNKNOWN = {"words": ["Order", "!"], "tags": ["INTJ", "."], "names": [], "dqi": [0] * 12}


def write(path, *sentences):
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, sentences)).encode()))
    return path


def scores(cli, *arguments):
    return {row["measure"]: row["percent"] for row in cli("tagger", "evaluate", *arguments, "--format", "json").rows()}


def test_scores_match_a_count_by_hand(cli, tmp_path):
    mistagged = RIGHT | {"tags": ["NNP", "VBD", "FW", "."]}
    found = scores(cli, write(tmp_path / "gold.jsonl.gz", mistagged, NOVEL))
    # Three of four roles match. Of ARG0 and ARG1, three are wanted and four are found.
    assert found == {
        **{"role_f1": 75, "role_f1_verbs_given": 75, "agent_patient_f1": round(200 * 3 / 7, 2), "verb_f1": 100},
        **{"tags": 75, "heads": 100, "relations": 100},
    }


def test_fine_tuning_learns_the_labels_and_keeps_the_rest(cli, tmp_path, tagger, cache, monkeypatch):
    private = tmp_path / "cache"  # keeps these weights' graph out of the real cache
    private.mkdir()
    (private / "hub").symlink_to(cache / "hub")
    monkeypatch.setenv("HUSTINGS_CACHE", str(private))
    file, out = write(tmp_path / "train.jsonl.gz", *[NOVEL] * 4, UNKNOWN), tmp_path / "tuned"
    assert "INTJ (1)" in cli("tagger", "train", file, "--out", out, "--epochs", 12, "--learning-rate", 2e-4).err
    assert scores(cli, file, "--weights", out)["role_f1"] == 100

    before = tagger.tag("Congress raised taxes.")
    after = Tagger(TaggerOptions(weights=out, device="cpu"), private).tag("Congress raised taxes.")
    assert (after.sentences[0].names, after.sentences[0].tags) == (before.sentences[0].names, before.sentences[0].tags)
    assert np.corrcoef(before.vector, after.vector)[0, 1] > 0.9
    assert "already exists" in cli("tagger", "train", file, "--out", out, check=False).err


def test_training_from_scratch_lowers_the_loss(cli, tmp_path):
    cli("tagger", "train", write(tmp_path / "a.gz", RIGHT), "--out", tmp_path / "new", "--from-scratch", "--epochs", 8)
    losses = json.loads((tmp_path / "new" / "training.json").read_text())["losses"]
    assert losses[-1] < losses[0] / 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"words": []}, "words"),
        ({"tags": ["NN"]}, "4 words but 1 tags"),
        ({"heads": [2, 0, 2, 4]}, "counted from 0"),
        ({"names": [["ORG", 3, 9]]}, "outside"),
        ({"names": [["ORG", 0, 2], ["GPE", 1, 3]]}, "overlap"),
        ({"words": ["tax"] * 600, "tags": None, "heads": None, "deps": None}, "word pieces"),
    ],
)
def test_a_bad_sentence_is_refused_with_its_line(cli, tmp_path, change, cause):
    result = cli("tagger", "evaluate", write(tmp_path / "bad.jsonl.gz", RIGHT, RIGHT | change), check=False)
    assert result.code == 1
    assert "bad.jsonl.gz, line 2" in result.err
    assert cause in result.err
