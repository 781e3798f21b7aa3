"""Lines that go on from an earlier order: they answer, correct or repeat it."""
