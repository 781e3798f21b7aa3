"""The figures of Viethen et al. (2011), for the report to set beside ours."""

# Table 1, in percent.
PATTERN_SHARES = {
    "other": 36.0,
    "other+type": 22.5,
    "colour+other": 10.0,
    "colour+other+type": 6.2,
    "colour": 5.9,
    "relation": 4.7,
    "other+relation": 3.6,
    "type": 3.5,
    "colour+type": 2.7,
    "other+relation+type": 1.9,
    "relation+type": 1.4,
    "colour+relation": 0.6,
    "colour+other+relation": 0.5,
    "colour+other+relation+type": 0.3,
    "colour+relation+type": 0.1,
}

# Tables 5 and 6. The trees' figures are CombinedPattern's.
_COLUMNS = ("accuracy", "dice", "colour", "other", "type", "relation", "super", "sub", "inter", "noover")
_ROWS = {
    "HeadNounOnly": (23.1, 0.49),
    "RepeatLast": (38.4, 0.55),
    "MajorityClass": (36.0, 0.65, 73.8, 81.0, 61.7, 86.8),
    "TradREG": (47.3, 0.73, 74.6, 84.8, 77.1, 87.0, 14.4, 22.2, 5.5, 10.5),
    "Alignment": (54.6, 0.78, 83.6, 84.1, 80.7, 87.5, 16.0, 16.1, 3.9, 9.4),
    "Ind": (52.7, 0.78, 81.9, 82.8, 81.4, 88.0, 17.1, 17.2, 3.9, 9.0),
    "Alignment+Ind": (58.2, 0.81, 86.1, 85.3, 82.4, 88.7, 16.0, 14.8, 3.1, 7.9),
    "TradREG+Ind": (52.5, 0.78, 82.2, 84.1, 81.1, 87.1, 17.4, 17.5, 3.8, 8.8),
    "TradREG+Alignment": (53.9, 0.78, 84.1, 84.0, 80.1, 86.8, 17.1, 15.6, 4.3, 9.0),
    "AllFeatures": (58.8, 0.81, 86.2, 85.8, 83.2, 88.5, 16.5, 14.5, 3.1, 7.2),
}
MEASURES = {name: dict(zip(_COLUMNS, row, strict=False)) for name, row in _ROWS.items()}

# Table 7, out of 4,947: both correct, both wrong, only the first correct, only the second.
PAIRINGS = {
    ("TradREG", "Ind"): (1797, 1794, 545, 811),
    ("TradREG", "Alignment"): (1742, 1647, 600, 958),
    ("TradREG", "Alignment+Ind"): (1849, 1574, 493, 1031),
    ("Alignment", "TradREG+Ind"): (1908, 1557, 792, 690),
    ("Alignment", "Ind"): (1872, 1511, 828, 736),
    ("Ind", "TradREG+Alignment"): (1840, 1511, 768, 828),
}
