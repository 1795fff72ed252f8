"""Write the vectors that the tests compare the networks with, as the models' own code computes them.

    python -m benchmarks.reference_vectors

Needs torch, transformers and scikit-image. The product needs neither of the first two.
"""

import numpy as np
import torch
from PIL import Image
from transformers import AutoModel, AutoTokenizer

from search.networks.checkpoints import DINO, RESNET, SIGLIP
from tests.search.networks.samples import OBLONG, REFERENCE, TEXTS, pictures

IMAGENET = {"mean": [0.485, 0.456, 0.406], "deviation": [0.229, 0.224, 0.225]}


def published(checkpoint, kind=AutoModel):
    return kind.from_pretrained(checkpoint.repository, revision=checkpoint.revision)


def batch(photos, size, resample, mean, deviation):
    stretched = np.stack([Image.fromarray(photo).resize(size[::-1], resample) for photo in photos])
    return torch.tensor((stretched / 255 - mean) / deviation, dtype=torch.float32).permute(0, 3, 1, 2)


@torch.no_grad()
def main():
    siglip, tokenizer = published(SIGLIP), published(SIGLIP, AutoTokenizer)
    samples = pictures()
    cat = [samples["cat"]]
    lower_case = [text.lower() for text in TEXTS]
    pieces = tokenizer(lower_case, padding="max_length", max_length=64, truncation=True, return_tensors="pt")
    seen = siglip.vision_model(batch(samples.values(), (224, 224), Image.BILINEAR, 0.5, 0.5))
    stages = published(RESNET)(batch(cat, (224, 224), Image.BICUBIC, **IMAGENET), output_hidden_states=True)
    vectors = {
        "pictures": seen.pooler_output,
        "texts": siglip.text_model(pieces.input_ids).pooler_output,
        "dino": published(DINO)(batch(cat, OBLONG, Image.BICUBIC, **IMAGENET)).last_hidden_state[0],
        "resnet": torch.cat([maps[0].mean(dim=(1, 2)) for maps in stages.hidden_states[1:]]),
    }
    np.savez_compressed(REFERENCE, **{name: values.half().numpy() for name, values in vectors.items()})


if __name__ == "__main__":
    main()
