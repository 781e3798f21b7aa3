"""Commands and questions: from what their words allow to what is to be done in this scene."""
