"""Text in, an action on the lamp out: at once where it is understood, else by the model."""
