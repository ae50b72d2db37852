"""A link as a picture that a phone can scan."""

import segno


def qr_code(link: str) -> str:
    return segno.make_qr(link).png_data_uri(scale=20, light="white")
