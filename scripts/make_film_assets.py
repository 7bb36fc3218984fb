#!/usr/bin/python3
"""Makes the example films' narration (from their captions), music and logo.

Needs the Debian packages festival, festvox-us-slt-hts, ffmpeg, python3-numpy and python3-pil.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Samples = NDArray[np.float64]

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
RATE = 48000


def seconds_of(stamp: str) -> float:
    hours, minutes, seconds = stamp.replace(",", ".").split(":")
    return 3600 * int(hours) + 60 * int(minutes) + float(seconds)


def mix_in(track: Samples, at: float, sound: Samples) -> None:
    part = track[round(at * RATE):][:len(sound)]
    part += sound[:len(part)]


def save_opus(file: Path, track: Samples, bit_rate: str) -> None:
    """Every file gets the same loudness, so that the film's gains alone set their balance."""
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "f64le", "-ar", str(RATE), "-i", "-",
                    "-af", "loudnorm=I=-18:TP=-3", "-ar", str(RATE), "-b:a", bit_rate, "-bitexact",
                    str(file)], input=track.tobytes(), check=True)


def spoken(text: str) -> Samples:
    """The text in a synthetic voice, without the silence around it."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as wave:  # Into a pipe, text2wave adds a header that clicks.
        subprocess.run(["text2wave", "-eval", "(voice_cmu_us_slt_arctic_hts)", "-o", wave.name],
                       input=text.encode(), check=True)
        raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", wave.name, "-ar", str(RATE), "-f", "f64le", "-"])
    sound: Samples = np.frombuffer(raw, np.float64)
    heard = np.flatnonzero(np.abs(sound) > 0.005)
    return sound[heard[0]:heard[-1]]


def make_narration(captions: Path, seconds: int) -> None:
    track = np.zeros(seconds * RATE)
    for start, end, text in re.findall(r"(\S+) --> (\S+)\n(.+)", captions.read_text()):
        sound = spoken(text)
        if len(sound) / RATE > seconds_of(end) - seconds_of(start):
            sys.exit(f"{captions}: saying {text!r} takes {len(sound) / RATE:.1f} s, longer than its cue")
        mix_in(track, seconds_of(start), sound)
    save_opus(captions.parent / "audio/narration.opus", track, "24k")


def note(pitch: int, seconds: float, attack: float, decay: float) -> Samples:
    """A soft tone at a MIDI pitch. Its overtones die away sooner than it does."""
    time = np.arange(round(seconds * RATE)) / RATE
    angle = 2 * np.pi * 440 * 2 ** ((pitch - 69) / 12) * time
    tone = sum(np.sin(order * angle) * np.exp(-order * decay * time) / order ** 2 for order in (1, 2, 3))
    sound: Samples = tone * np.minimum(1, np.minimum(time, seconds - time) / attack)
    return sound


def make_music(film: Path, seconds: int, chords: list[tuple[int, int, int, int]]) -> None:
    """Slow chords over and over, each held under its own notes played in turn."""
    bar = 4
    track = np.zeros(seconds * RATE)
    for index, start in enumerate(range(0, seconds, bar)):
        chord = chords[index % len(chords)]
        for pitch in chord:
            mix_in(track, start, 0.3 * note(pitch, bar + 1, attack=1, decay=0.1))
        for beat, voice in enumerate((1, 2, 3, 2, 1, 3, 2, 3)):
            mix_in(track, start + beat * bar / 8, 0.25 * note(chord[voice] + 12, 2, attack=0.01, decay=3))
    save_opus(film / "audio/music.opus", track, "20k")


def make_logo() -> None:
    """Two waves on a dark disc, drawn large and then shrunk to smooth their edges."""
    side = 1024
    logo = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(logo)
    pen.ellipse((0, 0, side - 1, side - 1), fill="#0e1118")
    for level, color in ((400, "#4ab8eb"), (624, "#ffcc33")):
        for x in range(220, side - 220):
            y = level - 70 * np.sin(2 * np.pi * (x - 220) / (side - 440))
            pen.ellipse((x - 45, y - 45, x + 45, y + 45), fill=color)
    logo.reduce(8).save(EXAMPLES / "tutorial/logo.png", optimize=True)


if __name__ == "__main__":
    make_narration(EXAMPLES / "tutorial/narration.srt", 65)
    make_music(EXAMPLES / "tutorial", 65, [(48, 55, 64, 71), (45, 52, 60, 67), (41, 53, 60, 69), (43, 55, 62, 69)])
    make_logo()
    make_narration(EXAMPLES / "gerstner/narration.vtt", 116)
    make_music(EXAMPLES / "gerstner", 116, [(38, 57, 62, 66), (47, 54, 62, 69), (43, 55, 59, 66), (45, 57, 61, 64)])
