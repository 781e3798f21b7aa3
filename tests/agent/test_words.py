"""The words with which a recogniser is prompted."""

from whichone import Conversation, Entity, Scene

BOX = (0, 0, 10, 10)


def test_labels_are_as_they_are_spoken_and_the_commonest_come_first():
    labels = ["RemoteControl_2", "003_Cracker_Box", "whisk.n.01", "Whisk(Clone)", "keys", "object", "17"]
    scene = Scene([Entity(str(at), label, BOX) for at, label in enumerate(labels)])
    assert scene.words == ("whisk", "cracker box", "keys", "remote control")
    assert Scene(scene.entities[::-1]).words == scene.words


def test_aliases_and_attributes_that_can_be_said_follow_the_labels():
    said = {"room": "living_room", "owner": "Anna", "is_fragile": True, "tags": ["Mug"]}
    unsaid = {"colour": "#ff0000", "weight": 3, "sku": "AB-1234", "state": "unknown", "note": "very " * 30}
    mug = Entity("m", "mug", BOX, said | unsaid, aliases=("beaker",))
    scene = Scene([mug, Entity("s", "sofa", BOX, {"room": "living_room"})])
    assert scene.words == ("mug", "sofa", "beaker", "living room", "Anna", "fragile")


def test_a_conversation_adds_given_names_and_what_is_out_of_view():
    talk = Conversation(Scene([Entity("m", "mug", BOX)]))
    talk.hear("let's call the mug Boris")
    talk.look(Scene([Entity("w", "whisk", BOX)]), partial=True)
    assert talk.words == ("boris", "whisk", "mug")
