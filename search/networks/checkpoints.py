"""The published models, at pinned revisions: where their files are, and how they get there."""

import json
import os
from dataclasses import dataclass
from gettext import gettext as _
from pathlib import Path

import numpy as np

from search.vision.arrays import Floats

FOLDER_VARIABLE = "LIKENESS_MODELS"
WEIGHTS = "model.safetensors"
HUB_PATIENCE_SECONDS = 5


class ModelMissing(Exception):
    """A model cannot be loaded. The message tells an operator what to do about it."""


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    revision: str
    files: tuple[str, ...] = (WEIGHTS,)

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    @property
    def folder(self) -> Path:
        """Where the files belong: in the operator's model folder, or else in Hugging Face's cache."""
        if models := os.environ.get(FOLDER_VARIABLE):
            return Path(models).expanduser() / self.name
        from huggingface_hub.constants import HF_HUB_CACHE

        return Path(HF_HUB_CACHE, f"models--{self.repository.replace('/', '--')}", "snapshots", self.revision)

    def is_present(self) -> bool:
        return all((self.folder / file).is_file() for file in self.files)

    def fetch(self) -> Path:
        """Return the folder with the model's files, downloading them first if need be."""
        if not self.is_present():
            if os.environ.get(FOLDER_VARIABLE):
                raise self.missing(_("its files are not in {folder}").format(folder=self.folder))
            self._download()
        return self.folder

    def weights(self) -> dict[str, Floats]:
        """Map the float32 tensors into memory, so that only the parts in use are ever read.

        The safetensors library would copy them, and SigLIP's token table alone is 786 MB.
        """
        path = self.fetch() / WEIGHTS
        try:
            file = np.memmap(path, mode="r")
            start = 8 + int.from_bytes(file[:8].tobytes(), "little")
            return {
                name: np.ndarray(entry["shape"], np.float32, file, start + entry["data_offsets"][0])
                for name, entry in json.loads(file[8:start].tobytes()).items()
                if entry.get("dtype") == "F32"
            }
        except (OSError, TypeError, ValueError) as error:
            raise self.missing(_("{path} is damaged or cannot be read").format(path=path)) from error

    def missing(self, reason: str) -> ModelMissing:
        return ModelMissing(
            _(
                "The model {name} is missing: {reason}. Download {names} from "
                "https://huggingface.co/{repository}/tree/{revision} into a folder named {name}, and set "
                "{variable} to the folder that holds it."
            ).format(
                name=self.name,
                reason=reason,
                names=" and ".join(self.files),
                repository=self.repository,
                revision=self.revision,
                variable=FOLDER_VARIABLE,
            )
        )

    def _download(self) -> None:
        from httpx2 import HTTPError
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        try:
            # A download retries for minutes when there is no network; this request fails at once.
            url = hf_hub_url(self.repository, WEIGHTS, revision=self.revision)
            get_hf_file_metadata(url, timeout=HUB_PATIENCE_SECONDS)
            for file in self.files:
                hf_hub_download(self.repository, file, revision=self.revision)
        except (HTTPError, OSError) as error:
            raise self.missing(_("it could not be downloaded ({error})").format(error=error)) from error


SIGLIP = Checkpoint(
    "google/siglip2-base-patch16-224",
    "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    (WEIGHTS, "tokenizer.model"),
)
DINO = Checkpoint("facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056")
RESNET = Checkpoint("microsoft/resnet-18", "65a5785d9156231087c481e0c7dd33a5ff6f7e3e")
