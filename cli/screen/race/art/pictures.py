"""A picture of 8 by 8 pixels for each shipped tile, and the meeples. Letters are the pigments of `looks`."""

from cli.screen.draw.canvas import Region
from cli.screen.race.art.looks import PIGMENTS
from cli.screen.widgets.sprite import draw_sprite, enlarged
from engine.race.cards import Tile
from engine.race.cards.file import shipped_cards

ART_WIDTH, ART_HEIGHT = 8, 4
MEEPLE_WIDTH = 7

_SHEET = """
    cave-rat       bone-sentry    cutpurse       acid-ooze      pack-wolf      mimic          wraith
    ........       .wwwww.l       ..EEE...       ........       g......g       .nnnnnn.       ..llll..
    ss...ss.       wwwwwwwl       .EEEEE..       ...ee...       gg....gg       nynnnnyn       .llllll.
    sgggggs.       wkkwkkwl       .EkkkE..       ..eeee..       gggggggg       NNNYYNNN       .lckkcl.
    .grgrg.s       wkrwkrwl       .EwkwE.l       .eweewe.       gykggkyg       wkwkkwkw       .lkkkkl.
    .ggggg.s       wwwkwwYY       .EsssE.l       .ekeeke.       lggllggl       kkkrrkkk       llllllll
    ..gsgggs       .wwwww.N       EEEEEEYY       eeeeeeee       .llkkll.       kwkrrwkw       l.llll.l
    ..ggggg.       .wkwkw..       EyyEEE.s       eeEkkEee       ..llll..       nnnrrnnn       ..glgg..
    ..s.s.s.       ..www...       .yy.EE..       EEEEEEEE       ..wrrw..       NNNNrNNN       .g.g..g.

    vampire        minotaur       bridge-troll   lich           dragon         coin-hoard     sweet-spring
    ..dddd..       w......w       ..EEEE..       y.y.y..c       R....y..       ......w.       ..c..c..
    .dwddwd.       ww.nn.ww       .EeeeeE.       yyyyy.cb       RR..rrr.       ...yy...       .c.cc.c.
    .wwwwww.       .nnnnnn.       EeyeeyeE       wwwww..n       RRR.ryrr       w.yyYy..       c..bb..c
    RwrwwrwR       NnrnnrnN       .eeEEee.       ewkew..n       .RRrrr.o       ..YyyyY.       ...cb...
    RwwwwwwR       .nnnnnn.       .weeeew.       wwwww..n       .Rrryr.y       .yyYyyyy       lbcbbcbl
    RRkwwkRR       ..ssss..       EwkkkkwE       PwkwPPPw       r.rryr..       .YyyrYyY       llllllll
    dRRrrRRd       ..kssk..       EEeeeeEE       PPPPP..n       rrrrrr..       yyYyyyby       .gggggg.
    dddwwddd       ...yy...       ENNNNNNE       PPpPP..n       ..r..r..       YYYYYYYY       ..dddd..

    mana-geode     lost-library   grinning-idol  old-armory     moonwell       royal-tomb     spike-pit
    ....c...       NNNNNNNN       y.yyyy.y       l......l       ...ww...       .y.yy.y.       ........
    ...cb...       rb.ye.pN       yyyyyyyy       .l....l.       ..ww...y       .yyyyyy.       .r....w.
    .c.cb.p.       rbwyerpN       yrryyrry       ..l..l..       ..ww....       .yryybY.       .w..w.l.
    .cbcbpP.       NNNNNNNN       YyyYYyyY       ...ll...       y..www..       ........       .l..l.l.
    .cbcbpP.       e.prb.yN       ykyyyyky       Y..ll..Y       ........       llllllll       .lg.l.lg
    gcbBbpPg       eypr.byN       ykwwwwky       .Yl..lY.       gbcwcbbg       .gdgYgd.       llgllglg
    dggggggd       eyprbbyN       .ykkkky.       .nY..Yn.       lglglglg       .ggYYYg.       lggllggg
    .dddddd.       NNNNNNNN       YYYYYYYY       n..YY..n       gdgdgdgd       dddddddd       NNNNNNNN

    giant-web      toll-gate      cave-in        powder-keg     leech-pool     alarm-gong     boulder-run
    l..l..l.       .gggggg.       gdggddgg       .....o.y       ..rr....       NNNNNNNN       ...ggg..
    .lllllll       gdldldlg       .dg..gd.       ....l.y.       .rwR..R.       N..ll..N       w.gllgg.
    .l.l.l..       g.l.l.lg       ..d...d.       .nnnnnn.       .RR..Rr.       N.yyyy.N       .gllgggd
    lllkkll.       gllyyllg       g...lg..       gggggggg       ..RR.R..       NyywyyYN       wglggggd
    .lkrrkl.       g.lyY.lg       ....gd.l       nnrrrrnN       EeRReREe       NyyYYyYN       .gggggdd
    .kkkkkkl       glllllll       .lg.....       nnrwwrnN       eEEeEEeE       N.YYYY.N       w.gggdd.
    kl.kk.lk       g.l.l.lg       lggd.lg.       gggggggg       EEeEEEEE       N......N       ...ddd..
    l..l..l.       dddddddd       ggddgggd       .NNNNNN.       .EEEEEE.       NN....NN       NNNNNNNN

    wind-tunnel    mine-cart      mirror-hall    gilded-door    arena          blood-altar    hex-circle
    .....cc.       ...yy...       ..yyyy..       ..yyyy..       r......b       o..rr..o       ..pppp..
    .......c       .yyYyyy.       .ycwccy.       .yYyyYy.       rr....bb       w.rrrr.w       .p.ee.p.
    ccccccc.       llllllll       .ywccby.       yyYyyYyy       N......N       w..rr..w       peeeeeep
    ........       gdggggdg       .yccbwy.       yYYyyYYy       ssssssss       llrrrlll       p.e..e.p
    wwwwww..       gggggggg       .ycbwby.       yyyyykyy       nknnknkn       .ggrggg.       p.e..e.p
    ......w.       .dddddd.       ..yyyy..       yYYyyYYy       ssssssss       ..grgg..       peeeeeep
    ccc..w..       .ll..ll.       ...YY...       yYYyyYYy       nkknnkkn       ..gggg..       .p.ee.p.
    ...c....       nNnNnNnN       .YYYYYY.       gggggggg       nkknnkkn       dddddddd       ..pppp..

    turntable      revolving-door echo-chamber   dice-den       lever-room     monster        treasure
    ..ccc.c.       gggggggg       ....p...       wwwww...       ......rr       .p....p.       ........
    .c...cc.       gb.ll.bg       ..p..p..       wkwkw...       .....lrr       .pPPPPp.       .nnnnnn.
    .c..ccc.       gcbllbcg       c..p..p.       wwwww...       ....l...       PPPPPPPP       nnYnnYnn
    ........       gccllccg       cc.p..p.       wkwrrrrr       ...l....       PwkPPkwP       NNYyyYNN
    .ooo..o.       gccllccg       cc.p..p.       wwwrwrrr       ..gg....       PPPPPPPP       nnYkkYnn
    .oo...o.       gcbllbcg       c..p..p.       ...rrwrr       .gggg...       PkwkkwkP       nnYyyYnn
    .o.ooo..       gb.ll.bg       ..p..p..       ...rrrwr       gdggdg.y       .PPPPPP.       nnYnnYnn
    gggggggg       gggggggg       ....p...       ...rrrrr       dddddddd       PP.PP.PP       NNNNNNNN

    trap           room           rubble         daylight       spell
    ...yy...       ..pppp..       ........       y..yy..y       ...p....
    ...yy...       .pp..pp.       ........       ..yyyy..       ...p..w.
    ..ykky..       .....pp.       ........       .yywwyy.       ..pwp...
    ..ykky..       ....pp..       ........       yywwwwyy       ppwwwpp.
    .yykkyy.       ...pp...       ...d....       .yywwyy.       ..pwp...
    .yyyyyy.       ........       ..dgd..d       ..yyyy..       ...p..P.
    yyykkyyy       ...pp...       .dggdd.g       EeEEeeEe       w..p.PpP
    YYYYYYYY       ...pp...       dgddgddd       eEeeEEeE       ......P.
"""


def _read(sheet: str) -> dict[str, tuple[str, ...]]:
    strips = [[line.split() for line in strip.splitlines()] for strip in sheet.strip().split("\n\n")]
    return {name: tuple(rows) for strip in strips for name, *rows in zip(*strip, strict=True)}


PICTURES = _read(_SHEET)

_MEEPLES = {
    2: ("..ooo..", "ooooooo", "..ooo..", ".oo.oo."),
    3: ("..ooo..", "..ooo..", "ooooooo", "..ooo..", ".ooooo.", ".oo.oo."),
}
_GHOSTS = {
    2: (".ooooo.", "oo.o.oo", "ooooooo", "o.o.o.o"),
    3: (".ooooo.", "oo.o.oo", "oo.o.oo", "ooooooo", "ooooooo", "o.o.o.o"),
}


def picture_of(tile: Tile) -> str:
    """A tile that names no shipped tile's picture, and has none of its own, gets that of its kind."""
    name = tile.picture or tile.id
    return name if name in shipped_cards().tiles else tile.kind


def draw_picture(region: Region, x: int, y: int, name: str, scale: int = 1) -> None:
    draw_sprite(region, x, y, PICTURES[name] if scale == 1 else enlarged(PICTURES[name], scale), PIGMENTS)


def draw_meeple(region: Region, x: int, y: int, rows: int, seat: int, is_ghost: bool = False) -> None:
    """`rows` is 2 or 3. A ghost keeps its owner's colour, since both players can be ghosts at once."""
    draw_sprite(region, x, y, (_GHOSTS if is_ghost else _MEEPLES)[rows], {"o": f"seat{seat}"})
