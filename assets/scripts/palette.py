"""The demo's few colours, as linear RGB."""

from mathutils import Vector


def srgb(code: str) -> Vector:
    values = (int(code[index : index + 2], 16) / 255 for index in (1, 3, 5))
    return Vector([value / 12.92 if value < 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in values])


WHITE = srgb("#ffffff")
CREAM = srgb("#f6e9d2")
PLASTER = srgb("#e2d3bb")
OCHRE = srgb("#dcb585")
ROSE = srgb("#d3a28e")
STONE = srgb("#b5ab9f")
TILE = srgb("#b06a55")
WOOD = srgb("#7d563e")
DARK = srgb("#34282a")
TEAL = srgb("#2f7f84")
MUSTARD = srgb("#eab543")
FUR = srgb("#e5732e")
LEAF = srgb("#829b5c")
PINE = srgb("#4d6a57")
BLOSSOM = srgb("#e58c96")
BRASS = srgb("#e6b866")
PLUM = srgb("#7b4468")
ASH = srgb("#b3a8ad")
