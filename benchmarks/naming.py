"""Type whichone's own names back through the HTTP routes: those on cards, those of `describe`, and options."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi.testclient import TestClient

from benchmarks.sampling import parsed, photos_by_set, remembering_agent, report
from whichone.serving.web.app import make_app

MOST_CARDS, MOST_DESCRIBED = 8, 3  # of a photo

Named = tuple[str, str, dict]  # a thing's id, its name, and the turn that the name led to


class Talk:
    def __init__(self, client: TestClient, path: str) -> None:
        self._client, self._path = client, path

    def state(self) -> dict:
        return self._client.get(self._path).raise_for_status().json()

    def post(self, route: str, **body: str) -> dict:
        return self._client.post(f"{self._path}/{route}", json=body).raise_for_status().json()

    def said_back(self, thing: str, name: str) -> Named:
        self.post("hear", line="never mind")
        return thing, name, self.post("hear", line=name)


def main() -> None:
    arguments = parsed(__doc__, photos=14)
    client = TestClient(make_app(remembering_agent(arguments.vectors)), base_url="http://127.0.0.1:8000/api")
    ways = {"cards": by_cards, "describe": by_describing, "options": by_options}
    for data_set, photos in photos_by_set(arguments):
        tallies = defaultdict(Counter)
        for photo in photos:
            scene = client.post("/scenes", files={"image": photo.path.read_bytes()}).json()["id"]
            for kind, way in ways.items():
                with talking_about(scene, client) as talk:
                    for thing, name, turn in way(talk):
                        verdict = verdict_on(turn, thing)
                        tallies[kind][verdict] += 1
                        if arguments.development and verdict != "led back":
                            print(photo.path.name, kind, thing, name, verdict, turn["reply"], sep=" | ")
            client.delete(f"/scenes/{scene}")
        report(data_set, tallies)


@contextmanager
def talking_about(scene: str, client: TestClient) -> Iterator[Talk]:
    path = f"/conversations/{client.post('/conversations', json={'scene': scene}).json()['id']}"
    yield Talk(client, path)
    client.delete(path)


def by_cards(talk: Talk) -> Iterator[Named]:
    """Each as it reads at that moment."""
    for thing in some_things(talk, MOST_CARDS):
        yield talk.said_back(thing, talk.state()["looks"][thing]["name"])


def by_describing(talk: Talk) -> Iterator[Named]:
    """All are described before any is asked for."""
    names = {thing: talk.post("describe", entity=thing)["phrase"] for thing in some_things(talk, MOST_DESCRIBED)}
    for thing, name in names.items():
        yield talk.said_back(thing, name)


def by_options(talk: Talk) -> Iterator[Named]:
    """For each kind that there are several of, the first option answers the question, and the rest are said later."""
    for label, count in Counter(entity["label"] for entity in talk.state()["entities"]).items():
        if count > 1 and talk.post("hear", line=f"the {label}")["outcome"] == "ambiguous":
            options = [one for one in talk.state()["options"] if one["phrase"] and len(one["ids"]) == 1]
            for option in options:
                yield option["ids"][0], option["phrase"], talk.post("hear", line=option["phrase"])
                talk.post("hear", line="never mind")


def some_things(talk: Talk, most: int) -> list[str]:
    """Evenly spaced, from the largest to the smallest."""
    ids = [entity["id"] for entity in talk.state()["entities"]]
    return ids if len(ids) <= most else [ids[step * (len(ids) - 1) // (most - 1)] for step in range(most)]


def verdict_on(turn: dict, thing: str) -> str:
    if turn.get("outcome") != "found":
        return "asked" if turn.get("outcome") == "ambiguous" else "missing"
    return "led back" if [referent["id"] for referent in turn["referents"]] == [thing] else "marked another"


if __name__ == "__main__":
    main()
