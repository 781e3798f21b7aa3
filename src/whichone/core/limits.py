"""The sizes past which input is refused. docs/formats.md lists them."""

PIXELS = 120_000_000
ENTITIES = 5_000
REMEMBERED = 5_000  # things that are out of view or have gone. Past it, a conversation forgets the longest unseen
OBJECTS = 500  # separate pictures in one scene
PHRASE_CHARACTERS = 2_000
GUESSES = 10  # of a recogniser, at one line
MENTION_CHARACTERS = 20_000  # in a corpus, where one may be all that was said in a trial
STEPS = 20  # verbs of acting in one command
MOVES = 200  # things that one step places
ORDERS_KEPT = 200  # that were carried out, in one conversation. Past it, the oldest are forgotten
RELATION_DEPTH = 6
DESCRIPTION_PARTS = 24  # landmarks and negations in one phrase, at any depth
DOCUMENT_BYTES = 1 << 30  # a file that is read whole; COCO's largest instances file has 470 MB
UPLOADED_NAME_CHARACTERS = 1_000  # of an entity's id or label
UPLOADED_ATTRIBUTE_CHARACTERS = 10_000  # of one entity's attributes, written as JSON
DATA_DEPTH = 32  # nesting of an entity's `data`
LEAST_DESCRIBED = 20  # pixels, a square's side: `describe --coco` leaves smaller boxes out unless it is told otherwise
