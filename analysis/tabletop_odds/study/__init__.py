"""What a notebook touches: its Study, text, plot style and claims."""
