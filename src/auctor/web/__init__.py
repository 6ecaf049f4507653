"""The web app and its JSON API."""

from auctor.web.app import create_app

__all__ = ["create_app"]
