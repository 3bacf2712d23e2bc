"""Prints an .otio file as OpenTimelineIO reads it: a line of JSON for each clip, with times in frames."""

import json
import sys

import opentimelineio as otio

timeline = otio.adapters.read_from_file(sys.argv[1])
for track in timeline.tracks:
    for clip in track:
        placed = clip.range_in_parent()
        facts = {
            "track": track.kind,
            "name": clip.name,
            "rate": placed.duration.rate,
            "frames": [round(placed.start_time.value), round(placed.end_time_exclusive().value)],
            "file": otio.url_utils.filepath_from_url(clip.media_reference.target_url),
        }
        print(json.dumps(facts))
