"""The race's lesson. The learner drafts five rooms that each teach something, then walks through them."""

from cli.app.lessons.script import Lesson, Saying, asked, hurried, shown

_DRAFT = (
    asked(
        "draft 1 > cave-in",
        Saying(
            "Welcome! You and Sage each build a dungeon of 15 rooms, then race through your own. "
            "Yours has your name. Most points wins. This is practice, so nothing can go wrong.",
            "dungeon",
        ),
        Saying(
            "Rooms come from the market, and a slot's number is its price in time. "
            "Start cheap: draft the Coin Hoard from slot 1.",
            "market",
        ),
        reminder="That is a fine room too. For now, draft the Coin Hoard from slot 1.",
    ),
    shown("draft 4 > dragon"),
    asked(
        "draft 2 > mana-geode",
        Saying(
            "Whoever is behind on the time track acts. You have spent 1 time and Sage 4, "
            "so cheap picks give you several drafts in a row.",
            "time",
        ),
        Saying(
            "Each tile shows its points, gift and effect. Draft the Vampire from slot 2: it is worth 8, "
            "if you can beat it.",
            "market",
        ),
        reminder="Don't worry, you will beat it. Draft the Vampire from slot 2.",
    ),
    asked(
        "draft 1 > spike-pit",
        Saying(
            "Still your turn! Rooms are laid in the order you draft them, and order matters: "
            "the Mirror Hall doubles the room before it. Draft it from slot 1, right after your Vampire.",
            "dungeon",
        ),
        reminder="Only now can the Mirror Hall land next to your Vampire. It is in slot 1.",
    ),
    asked(
        "draft 6 > arena",
        Saying("You are level with Sage, and a tie goes to whoever arrived last. That is you again!", "time"),
        Saying(
            "Each tile also brings a gift. Yours all gave mana, which pays for spells. "
            "You now hold 1 health, 5 mana and 0 gold.",
            "resources",
        ),
        Saying(
            "Deep slots are slow, but they pay gold: 1 for slot 4 or 5, and 2 for slot 6. "
            "Each gold is a point. Draft the Spike Pit from slot 6.",
            "market",
        ),
        reminder="Let's see what the deepest slot pays. Draft the Spike Pit from slot 6.",
    ),
    asked(
        "take health",
        Saying(
            "Its gift is a moon: a gift of your choice. You have 1 health, and at 0 you lose, "
            "so take health. Then I will skip ahead to your last draft.",
            "choices",
        ),
        reminder="Tempting, but there is a Vampire ahead. Take health.",
    ),
    *hurried("""
        draft 1 > grinning-idol; draft 2 > boulder-run; draft 3 > leech-pool meteor; draft 3 > old-armory;
        draft 2 > royal-tomb; draft 2 > mine-cart; draft 2 > lich; draft 2 > wind-tunnel; draft 2 > dice-den;
        draft 1 > hex-circle; draft 1 > gilded-door; draft 2 > cave-rat; draft 1 > blood-altar;
        draft 1 > moonwell; draft 2 > lost-library haste; draft 2 > toll-gate;
        draft 3 > turntable shift-walls; draft 1 > mimic; take health; draft 3 > pack-wolf;
        draft 1 > giant-web; draft 1 > echo-chamber; take health; draft 3 > revolving-door; take gold
    """),
    asked(
        "draft 1 > alarm-gong",
        Saying(
            "I have drafted ten more rooms for you. Your 15th sends you straight into room 1, "
            "while Sage is still drafting. Draft slot 1, and the race is on!",
            "market",
        ),
        reminder="The cheapest slot gives you the longest head start. Draft slot 1.",
    ),
)

_RACE = (
    asked(
        "stay",
        Saying(
            "A treasure! Grab the small prize and keep going, or stay for the big one and miss a turn. "
            "You are in the lead, so stay for 6 gold.",
            "choices",
        ),
        reminder="Grabbing is quick, but you have time to spare. Stay for 6 gold.",
    ),
    asked(
        "move > 3",
        Saying(
            "You have waited your turn out. While Sage drafts, each of your turns costs just 1 time, "
            "so you get several in a row. Move on, to the Vampire.",
            "dungeon",
        ),
        reminder="The Vampire is waiting. Move on.",
    ),
    asked(
        "stay > 5",
        Saying(
            "A fight is an eight-sided die, a D8. You needed 6 and threw 3. You can push past, for 2 health "
            "and half its points, or stay, for 1 health and a rematch. Stay!",
            "choices",
        ),
        reminder="This Vampire is worth a second try, and we will need that spell soon. Stay.",
    ),
    asked(
        "cast starter plus",
        Saying(
            "A 5: one short! This is what spells are for. Your Starter Spell costs 1 mana, and works once. "
            "Cast it to raise the roll by 1.",
            "spells",
        ),
        reminder="A 6 is all you need. Cast the Starter Spell that raises the roll by 1.",
    ),
    shown("draft 3 > wraith demolish"),
    asked(
        "move",
        Saying(
            "Beaten, for its full 8 points and 2 health. Now your plan pays off: move into the Mirror Hall.",
            "dungeon",
        ),
        reminder="Move on into the Mirror Hall.",
    ),
    asked(
        "move > 2",
        Saying(
            "The Vampire is doubled, to 16 points! Next is a trap. Traps score well, but they spring as you "
            "walk in: the Spike Pit asks for a 5 or more. Move on.",
            "dungeon",
        ),
        reminder="There is no way round it. Move on.",
    ),
    asked(
        "move > 4",
        Saying(
            "Ouch! That cost 1 health. Keep an eye on it: at 0 you lose, whatever the score. "
            "Now move on to the Dragon.",
            "resources",
        ),
        reminder="Courage! Move on to the Dragon.",
    ),
    asked(
        "push",
        Saying(
            "Only an 8 beats the Dragon, so rematches would bleed you dry. This time push past, "
            "for half its points. Then I will run on to your last room.",
            "choices",
        ),
        reminder="A rematch wins only one time in eight. Push past.",
    ),
    *hurried("""
        draft 2 > acid-ooze 1; push; move; grab; move > 5; move; move; move; stay; move; move; move; stay > 4;
        move; move; stay; wait; move > 5; move > 4; accept > 4; accept; move; pay; move; move; pass; move;
        pay > 4; move; grab; move; pay; move; pass; move > 1; stay; fight > 5; move; stay; take health;
        take health; wait; move > 7
    """),
    asked(
        "move",
        Saying(
            "Room 15, and Sage is two rooms behind. The first one out earns 4 points, "
            "then 1 gold a turn until the other escapes. Move out into the daylight!",
            "dungeon",
        ),
        reminder="Just one more step. Move out!",
    ),
    *hurried("move; pay; move > 1; stay > 6"),
    shown("move"),
)

LESSON = Lesson(
    game="race",
    options={},
    rivals=("Sage",),
    set_up=("coin-hoard", "mirror-hall", "vampire", "bone-sentry", "minotaur", "sweet-spring", "0"),
    steps=(*_DRAFT, *_RACE),
    closing=(
        Saying(
            "You win, 80 to 71! Your score is your rooms, plus 1 for each gold and 4 for first out. "
            "The daredevil, who ends with less health, gets 3 more.",
            "score",
        ),
        Saying(
            "Beware of curses, which can take a room below 0: Sage's Blood Altar scores -2. "
            "That is the whole game. Every card says what it does, and the odds stand by each choice. Ready?"
        ),
    ),
    offer="Race the computer",
)
