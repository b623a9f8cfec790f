"""Makes a language's model of writers at large from public corpora."""
