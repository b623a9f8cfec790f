"""The default method, in steps.

1. `samples` reads the works as patterns.
2. `verification` weighs each candidate against writers at large, as a likelihood ratio.
3. `classifier` tells the candidates from one another, sentence by sentence, by a `discriminant` on their `counts`.
4. `verdict` joins the two into evidence, and decides.
5. `passages` finds runs of another hand, and `attribution` names those that survive.
6. `audit` and `stability` check the references and the verdict; `answer`, `report` and `clues` show it all.
"""
