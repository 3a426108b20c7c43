"""Writes reference.json: what the transformers library makes of one recording, in float32.

pip install torch transformers librosa; python reference.py [MODEL_FOLDER]
"""

import json
import sys
from pathlib import Path

import soundfile
import torch
import transformers

REPO, REVISION = "nvidia/parakeet-tdt-0.6b-v3", "541d1f99c6b0c3cd0b11a95167540bb8edefd82b"
# From Debian's pocketsphinx-testdata.
RECORDING = "/usr/share/pocketsphinx/test/data/librivox/sense_and_sensibility_01_austen_64kb-0870.wav"
STRIDE = 97

source = sys.argv[1] if len(sys.argv) > 1 else REPO
processor = transformers.AutoProcessor.from_pretrained(source, revision=REVISION)
model = transformers.ParakeetForTDT.from_pretrained(source, revision=REVISION).eval()
inputs = processor(soundfile.read(RECORDING, dtype="float32")[0], sampling_rate=16000, return_tensors="pt")
with torch.no_grad():
    encoded = model.encoder_projector(model.encoder(**inputs).last_hidden_state)[0]
    ids = model.generate(**inputs).sequences[0].tolist()

reference = {
    "transformers": transformers.__version__,
    "recording": RECORDING,
    "tokens": processor.tokenizer.convert_ids_to_tokens([i for i in ids if i != model.config.blank_token_id]),
    "frames": len(encoded),
    "stride": STRIDE,
    "encoded": [float(f"{value:.4g}") for value in encoded.flatten()[::STRIDE].tolist()],
}
Path(__file__).with_name("reference.json").write_text(json.dumps(reference, ensure_ascii=False) + "\n")
