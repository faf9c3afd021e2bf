"""Makes corpora, trains models and reviews the journal. The daemon never imports it."""
