"""Labyrinth's lesson. The learner is walled in on purpose, to need a secret passage."""

from cli.app.lessons.script import Lesson, Saying, asked, hurried

_FIRST_LEVEL = (
    asked(
        "go b1 > 7S 8D",
        Saying(
            "Welcome to the Labyrinth! Three levels down waits a Dragon, and you are here to slay it. "
            "This is practice, so nothing can go wrong.",
            "maze",
        ),
        Saying(
            "You have rolled your chips. White Strength wins fights, red Money takes you downstairs, "
            "black Food restores Strength, and blue Dexterity gets you out of trouble.",
            "chips",
        ),
        Saying("You can turn over any space next to ground that you have cleared. Go to b1.", "b1 name"),
        reminder="We will get to that one. First go to b1, next to you in the top row.",
    ),
    asked(
        "fight 2 > 4 3",
        Saying(
            "Each space hides a Monster and its Treasure. Beat this 7 and the 8 of diamonds pays 8 Money. "
            "Hearts pay Strength, clubs Food and spades Dexterity.",
            "encounter",
        ),
        Saying(
            "Two dice, plus your level, plus the Strength you commit must beat the 7. "
            "That Strength is spent, win or lose, so be thrifty. Fight with 2, for an 83% chance.",
            "buttons",
        ),
        reminder="A little Strength goes a long way here. Fight with exactly 2.",
    ),
    asked(
        "go a2 > 10S 2C",
        Saying("Won! The Money is yours, and so is the space. Now see what is at a2.", "a2 name"),
        reminder="This time go to a2, just below the entrance.",
    ),
    asked(
        "flee > 5",
        Saying(
            "A 10, guarding only 2 Food: not worth it. Fleeing costs 5 Dexterity and works half the time; "
            "otherwise you must fight after all. Flee!",
            "buttons",
        ),
        reminder="Brave, but save your Strength for a better prize. Flee.",
    ),
    asked(
        "go b2 > 9C 6H",
        Saying("You got away, but the space caved in behind you, for good. Try b2.", "b2 name"),
        reminder="Go to b2, just below you.",
    ),
    asked(
        "fight 0 > 2 3",
        Saying(
            "You may also trust the dice alone. It is a long shot against a 9, but this is the place to "
            "learn what losing costs. Fight with 0.",
            "buttons",
        ),
        reminder="Wise! But just this once, fight with 0 and see what happens.",
    ),
    asked(
        "go c1 > 10H 3S",
        Saying(
            "A loss costs the Monster's number in Strength and one chip of its suit, and the space caves in.",
            "chips",
        ),
        Saying("Only c1 is left in reach. Go there.", "c1 name"),
        reminder="Go to c1.",
    ),
    asked(
        "flee > 6",
        Saying("Another 10, and a poor prize again. You know what to do.", "buttons"),
        reminder="You are short of Strength now. Flee.",
    ),
    asked(
        "search > 4",
        Saying(
            "Walled in! Now you may search for a secret passage, at 5 Dexterity a try. Always keep some: "
            "if you cannot search, you are trapped and lose. Search.",
            "buttons",
        ),
        reminder="Search for a secret passage.",
    ),
    asked(
        "go d4 > 5H 5S 6",
        Saying(
            "Found one! A passage leads to any hidden space. Go to d4, where there is room to roam.",
            "d4 name",
        ),
        reminder="That would work too, but I have a good feeling about d4.",
    ),
    asked(
        "go d3 > KS 6C",
        Saying(
            "Two equal numbers are a surprise: no fight, just a roll for a Special. Most are good, and "
            "yours is a Rune, which adds 2 against the Dragon.",
            "d4",
        ),
        Saying("Now to find the way down. Go to d3.", "d3 name"),
        reminder="Go to d3, just above you.",
    ),
    asked(
        "leave",
        Saying(
            "A face card is a Gatekeeper, the only way down. It never fights. "
            "Its fee is the Treasure's number times the level: 6 Money here.",
            "encounter",
        ),
        Saying(
            "Don't pay yet! Deeper Monsters are far tougher, with no richer Treasure, so stock up on "
            "level 1. The Gatekeeper will wait. Leave it, and I will explore for you.",
            "buttons",
        ),
        reminder="Hurrying down is how most games are lost. Leave it for now.",
    ),
    *hurried("""
        go e4 > 2D 10C; go c4 > 6S 9H; fight 1 > 4 3; go d5 > AS 10D; go c5 > 4C 8C; fight 0 > 3 2;
        go e5 > 8S 9D; fight 3 > 5 2
    """),
    asked(
        "pay d3",
        Saying(
            "Five spaces later you have 40 Money and 31 Food, for just 4 Strength spent.",
            "chips",
        ),
        Saying(
            "Now pay the Gatekeeper at d3. Levels 2 and 3 work alike, so I will take you through them.",
            "d3 name",
        ),
        reminder="You have plenty now. Pay the Gatekeeper at d3.",
    ),
)

_DEEPER_LEVELS = hurried("""
    go b1 > 6D 7D; fight 3 > 4 4 3; go b2 > QH 7S; pay; go a2 > 5C 4C; fight 3 > 3 4 2 5; go a3 > JC 8H
""")

_DRAGON = (
    asked(
        "pay",
        Saying(
            "Level 3, and the last Gatekeeper asks 24 Money. Aren't you glad we explored? "
            "Pay, and meet the Dragon.",
            "encounter",
        ),
        reminder="You are ready. Pay, and meet the Dragon.",
    ),
    asked(
        "fight 10 > 3 2 4 3",
        Saying(
            "The Dragon has three heads, and there is no fleeing. Each fight that you lose is a burn, "
            "and two burns end you.",
            "dragon",
        ),
        Saying("So take no chances. Fight with all 10 Strength.", "buttons"),
        reminder="Only all 10 Strength makes this head certain. Your Food will bring it back.",
    ),
    asked(
        "eat 30",
        Saying(
            "One head down, and you are exhausted. Only now may you eat: each Food becomes 1 Strength. "
            "With neither left you lose, so keep a little back. Eat 30.",
            "chips",
        ),
        reminder="Eat 30. That is enough for both heads, with 5 Food to spare.",
    ),
    asked(
        "fight 13 > 2 5 1 4",
        Saying(
            "The second head is tougher. With your Rune, 13 Strength makes it certain. Fight with 13.",
            "dragon",
        ),
        reminder="Fight with exactly 13: less is a risk, and more is a waste.",
    ),
    asked(
        "fight 16 > 6 5 6 5",
        Saying("The last head is all yours. Commit what you like, and strike!", "dragon"),
        reminder="Choose any amount of Strength, and fight.",
        also=(f"fight {strength}" for strength in (*range(16), 17)),
    ),
)

LESSON = Lesson(
    game="labyrinth",
    options={"difficulty": "easy"},
    rivals=(),
    set_up=("2", "3", "2", "3", "4", "5", "3", "4"),
    steps=(*_FIRST_LEVEL, *_DEEPER_LEVELS, *_DRAGON),
    closing=(
        Saying(
            "The Dragon is slain! You score for every Monster, Gatekeeper and head, "
            "then 200 for the victory and 1 for each chip left.",
            "tally",
        ),
        Saying("Explore level 1, keep some Dexterity, and save Food for the Dragon. Ready for real dice?"),
    ),
    offer="Play Labyrinth on easy",
)
