"""LTI 1.3. Only `client`, `verifying` and `registering` import the library, when first used."""
