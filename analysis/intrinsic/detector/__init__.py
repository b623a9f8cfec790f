"""The default detector: a semi-Markov conditional random field over passages, scored by two small MLPs.

A change of hand shows as two boundaries, with a stretch between them that is unlike the rest. The constants in this
package were chosen on the development authors. All that is fitted is in `weights.npz`.
"""
