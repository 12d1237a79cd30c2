"""The search engine. It knows no domain and no model client."""
