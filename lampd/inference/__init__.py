"""What several parts need to work with language: words, conversations, prompts and Ollama."""
