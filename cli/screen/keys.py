"""The keys as screens know them, whatever the device, the layout or Caps Lock.

A key is the character that it types, or one of these names:

    up down left right home end pageup pagedown enter space tab s-tab escape backspace delete
    c-u (clear the line)   c-w (delete a word)
"""

import unicodedata

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = {
    # A dot stands for a key that types no letter of the layout's own.
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian and Belarusian": "........ў..і..............",
    "Greek": ".ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": "..קראטוןםפשדגכעיחלךזסבהנמצ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر.ىة",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
}
_BY_PLACE = {
    own: latin for row in _LAYOUTS.values() for own, latin in zip(row, _QWERTY, strict=True) if own != "."
}
_UNDER_FRENCH_DIGITS = "&\"'("
WHY_NOT = "Keys go by Latin letters and digits. Try Shift, or another layout."


def command_key(key: str) -> str | None:
    """What the key means outside a text field. None if it is a letter whose place is not known."""
    if len(key) != 1:
        return key
    if key.isdecimal():
        return str(unicodedata.decimal(key))
    plain = _BY_PLACE.get(key.lower()) or unicodedata.normalize("NFKC", key).lower()
    if len(plain) != 1 or not plain.isascii() or plain in _UNDER_FRENCH_DIGITS:
        return None
    return "space" if plain == " " else plain
