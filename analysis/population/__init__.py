"""Writers at large: what a text is compared with before it is compared with any suspect."""
