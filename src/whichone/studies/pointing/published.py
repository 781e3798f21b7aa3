"""The figures of Boleda et al. (2016), for the report to set beside ours."""

from whichone.studies.pointing.findings import OBJECT_ATTRIBUTE, OBJECT_ONLY

_GUESSES = {"Random": (17, 17, 17, 17), "Majority": (30, 0, 100, 100), "Probability": (22, 18, 30, 30)}

# Table 1: total, pointing, missing referent, multiple referents.
TABLE_1 = {
    OBJECT_ONLY: {
        "PoP": (66, 71, 57, 51),
        "TRPoP": (65, 70, 58, 44),
        "Pipeline": (67, 75, 51, 45),
        "CNN": (35, 9, 100, 94),
        **_GUESSES,
    },
    OBJECT_ATTRIBUTE: {
        "PoP": (69, 77, 57, 46),
        "TRPoP": (62, 70, 38, 48),
        "Pipeline": (65, 74, 37, 55),
        **_GUESSES,
        "AttrRandom": (47, 64, 16, 0),
        "ImgShuffle": (50, 58, 31, 32),
    },
}

# By (topic, row, column), as in Findings.analyses. Section 4, and the supplement's section 4.
ANALYSES = {
    ("known", "CNN", "total"): 58,
    ("known", "PoP", "total"): 67,
    ("missed", "PoP", "sharing"): 629,
    ("missed", "TRPoP", "sharing"): 883,
    ("missed", "Pipeline", "sharing"): 943,
    ("thresholds", OBJECT_ONLY, "best"): 0.1,
    ("thresholds", OBJECT_ONLY, "lead"): 0.05,
    ("thresholds", OBJECT_ATTRIBUTE, "best"): 0.4,
    ("thresholds", OBJECT_ATTRIBUTE, "lead"): 0.07,
}
EPOCHS = {"PoP": 14, "TRPoP": 36}
