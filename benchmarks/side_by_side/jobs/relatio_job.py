"""relatio's dependency path with its defaults: relatio_job.py narratives|triples TEXTS.json OUT.json"""

import json
import sys
from pathlib import Path
from unittest.mock import Mock

for part in ("", ".structured_prediction", ".structured_prediction.predictors"):
    sys.modules[f"allennlp_models{part}"] = Mock()

import pandas  # noqa: E402
import relatio  # noqa: E402


def narratives(texts: list[str]) -> list[dict[str, str]]:
    preprocessor = relatio.Preprocessor()
    speeches = pandas.DataFrame({"id": range(len(texts)), "doc": texts})
    sentences = list(preprocessor.split_into_sentences(speeches)["sentence"])
    roles = preprocessor.process_roles(preprocessor.extract_svos(sentences)[1])
    names = [name for name, _ in preprocessor.mine_entities(sentences).most_common(100) if name]
    both = ["ARG0", "ARG1"]
    model = relatio.NarrativeModel(
        known_entities=names, roles_with_known_entities=both, roles_with_unknown_entities=both
    )
    model.fit(roles, progress_bar=False)
    return model.predict(roles)


def triples(texts: list[str]) -> list[tuple[int, str, str, str]]:
    numbers, found = relatio.Preprocessor(n_process=1).extract_svos(texts)
    return [(number, one["ARG0"], one["B-V"], one["ARG1"]) for number, one in zip(numbers, found, strict=True)]


if __name__ == "__main__":
    task, source, target = sys.argv[1:]
    result = {"narratives": narratives, "triples": triples}[task](json.loads(Path(source).read_bytes()))
    Path(target).write_text(json.dumps(result))
