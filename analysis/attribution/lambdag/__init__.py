"""LambdaG: the likelihood ratio of grammar models (Nini, Halvani, Graner, Gherardi and Ishihara, arXiv:2403.08462)."""
