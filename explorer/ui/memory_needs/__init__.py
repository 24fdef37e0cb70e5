"""How much memory each kind of heavy work needs. What can never fit is refused before it starts, with a way out."""
