import json

import whichone
from whichone.cli.options import (
    AsJson,
    Boxes,
    Depth,
    DepthScale,
    Device,
    FinderModel,
    Intrinsics,
    Labels,
    Masks,
    ScenePath,
)
from whichone.cli.text_results import entity_line


def look(
    scene: ScenePath,
    as_json: AsJson = False,
    boxes: Boxes = None,
    labels: Labels = None,
    depth: Depth = None,
    intrinsics: Intrinsics = None,
    depth_scale: DepthScale = None,
    finder: FinderModel = None,
    masks: Masks = False,
    device: Device = "auto",
) -> None:
    """List the entities of a scene. The JSON is a scene file."""
    seen = whichone.Agent(device=device, labels=labels, finder=finder, masks=masks).look(
        scene, boxes=boxes, depth=depth, intrinsics=intrinsics, depth_scale=depth_scale
    )
    lines = "\n".join(entity_line(entity, entity.score) for entity in seen.entities)
    print(json.dumps(seen.to_dict()) if as_json else lines or "No entities.")
