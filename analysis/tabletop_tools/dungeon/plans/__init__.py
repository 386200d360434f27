"""Plans and advice, and the searches for the best of them."""
