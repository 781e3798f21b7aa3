"""Commands: cut a line into clauses, see what stands of it, and share out each verb's words among its roles."""
