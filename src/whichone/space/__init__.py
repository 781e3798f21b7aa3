"""What spatial words mean. Speaker and listener both take it from here."""
