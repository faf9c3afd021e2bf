"""An utterance in, text out."""
