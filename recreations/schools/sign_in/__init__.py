"""School accounts: Google, Microsoft and any other OpenID Connect provider."""
