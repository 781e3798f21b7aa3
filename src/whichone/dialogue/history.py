"""What the robot has been told to do, and has done."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from whichone.core import limits
from whichone.core.meaning import Action
from whichone.core.pose import Point
from whichone.dialogue.request import Ids, Request


@dataclass(frozen=True)
class Placement:
    """How a thing stood at some time."""

    id: str
    centre: Point | None = None
    size: Point | None = None
    yaw: float | None = None
    foot: tuple[int, int] | None = None  # in a picture without depth
    attributes: Mapping[str, Any] = field(default_factory=dict)  # those that an order changed. None is a lack of one
    is_held: bool = False  # by the robot, or by somebody whom it was brought to
    bearer: str | None = None  # what it was on or in
    bearer_centre: Point | None = None
    touching: Ids = ()  # the things whose boxes overlapped its own, and so are not in its way there


@dataclass(frozen=True)
class Deed:
    """What one step did with one thing."""

    id: str
    action: Action
    verb: str


@dataclass(frozen=True, eq=False)
class Job:
    """An order that was ready."""

    request: Request  # with all its roles pinned
    deeds: tuple[Deed, ...] = ()  # in the order in which they are done
    before: tuple[Placement, ...] = ()  # of each thing that it changes
    after: tuple[Placement, ...] = ()
    robot: Point | None = None  # where it ends up, if it goes somewhere
    undoes: int = 0  # so many earlier jobs
    goes_on: bool = False  # with the one before, as "a bit more" does
    outcome: Literal["open", "done", "failed", "undone"] = "open"

    @property
    def handled(self) -> Ids:
        return tuple(dict.fromkeys(deed.id for deed in self.deeds))

    def before_of(self, thing: str) -> Placement | None:
        return next((one for one in self.before if one.id == thing), None)


@dataclass(frozen=True)
class History:
    jobs: tuple[Job, ...] = ()  # that the robot has reported on, the earliest first
    promised: Job | None = None  # the last ready order, until it does
    is_whole: bool = True  # none has been forgotten
    is_withdrawn: bool = False  # what was promised. The robot may have done it all the same, and can still report so

    @property
    def latest(self) -> Job | None:
        """What "again" and "there too" go by."""
        return None if self.is_withdrawn else self.promised or next(reversed(self.jobs), None)

    @property
    def carried_out(self) -> list[Job]:
        return [job for job in self.jobs if job.outcome != "failed"]

    @property
    def in_force(self) -> list[Job]:
        """What "undo" would take back, the latest first."""
        return [job for job in reversed(self.jobs) if job.outcome == "done" and not job.undoes]

    def reported(self, is_done: bool) -> History:
        """With the outcome of what was promised."""
        assert self.promised is not None
        undone = self.in_force[: self.promised.undoes] if is_done else []
        jobs = [replace(job, outcome="undone") if job in undone else job for job in self.jobs]
        jobs.append(replace(self.promised, outcome="done" if is_done else "failed"))
        return History(tuple(jobs[-limits.ORDERS_KEPT :]), None, self.is_whole and len(jobs) <= limits.ORDERS_KEPT)

    def was_handed_over(self, thing: str) -> bool:
        """Whether the last that was done with it was to bring it to somebody."""
        deeds = (deed for job in self.in_force for deed in reversed(job.deeds) if deed.id == thing)
        return next((deed.action == "bring" for deed in deeds), False)

    def former(self, thing: str) -> Placement | None:
        """Where it was last taken from. Being carried, and being pushed a little further, are parts of one move."""
        earlier = self._earlier(thing)
        return next((place for job, place in earlier if not (place.is_held or job.goes_on)), None)

    def first(self, thing: str) -> Placement | None:
        """Where it was before anything was done with it."""
        places = [place for _, place in self._earlier(thing) if not place.is_held]
        return places[-1] if places and self.is_whole else None

    def _earlier(self, thing: str) -> Iterator[tuple[Job, Placement]]:
        """How it stood before each job, the latest first, with all the attributes that have been changed since."""
        attributes: dict[str, Any] = {}
        for job in self.in_force:
            if place := job.before_of(thing):
                attributes = {**attributes, **place.attributes}
                yield job, replace(place, attributes=attributes)
