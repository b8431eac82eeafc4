"""The bundled knowledge bases."""
