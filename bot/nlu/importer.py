"""The importer that bot/config.yml names. It reads the examples as Rasa does, but only once."""

import hashlib
from functools import cached_property
from typing import Any

from rasa.shared.data import get_data_files, is_nlu_file
from rasa.shared.importers.rasa import RasaFileImporter
from rasa.shared.nlu.training_data.loading import load_data
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData


class ExampleImporter(RasaFileImporter):
    def __init__(self, config: str | None, domain: str | None, paths: list[str] | None) -> None:
        super().__init__(config, domain, paths)
        self._paths = paths

    def get_nlu_data(self, language: str | None = "en") -> TrainingData:
        return self._examples

    @cached_property
    def _examples(self) -> TrainingData:
        files = [load_data(file) for file in get_data_files(self._paths, is_nlu_file)]
        for data in files:
            data.training_examples = [_Unchanging(each.data) for each in data.training_examples]
        return TrainingData().merge(*files)


class _Unchanging(Message):
    """Our pipeline changes no example, so Rasa need not copy and hash each a dozen times."""

    def __deepcopy__(self, memo: Any) -> "_Unchanging":
        return self

    def fingerprint(self) -> str:
        return self._digest

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256(repr(self.data).encode()).hexdigest()
