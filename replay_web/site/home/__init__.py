"""The home page, the health check and the OpenAPI document."""
