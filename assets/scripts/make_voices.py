"""Speaks the demo's lines with Piper. Needs `pip install piper-tts huggingface_hub` and the ffmpeg program."""

import subprocess
import tomllib
from pathlib import Path

from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

DEMO = Path(__file__).resolve().parent.parent / "demo"
VOICES = {"fox": ("ljspeech", 1.13, 1.18), "hare": ("john", 1.03, 1.08)}
"""Each speaker's Piper voice, how much it is raised in pitch, and how slowly it is spoken before that."""


def load(name: str) -> PiperVoice:
    model = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", file) for file in (model, f"{model}.json")))


def speak(speaker: str, text: str, path: Path) -> None:
    name, pitch, slowness = VOICES[speaker]
    voice = load(name)
    rate = voice.config.sample_rate
    sentences = voice.synthesize(text, SynthesisConfig(length_scale=slowness))
    samples = bytes(rate // 5 * 2).join(sentence.audio_int16_bytes for sentence in sentences)
    trim = "silenceremove=start_periods=1:start_threshold=-45dB:start_silence=0.03,areverse"
    source = f"-v error -y -f s16le -ar {round(rate * pitch)} -ac 1 -i -"
    encoder = f"-af {trim},{trim},volume=0.7 -ar 24000 -c:a libvorbis -q:a 4 -fflags +bitexact -flags +bitexact"
    subprocess.run(["ffmpeg", *source.split(), *encoder.split(), str(path)], input=samples, check=True)


def main() -> None:
    for line in tomllib.loads((DEMO / "demo.cut.toml").read_text(encoding="utf-8"))["lines"]:
        speak(line["speaker"], line["text"]["en"], DEMO / line["voice"]["en"])


if __name__ == "__main__":
    main()
