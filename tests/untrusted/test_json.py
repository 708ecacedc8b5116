import json

import pytest

from untrusted.json import DEEPEST, loads


@pytest.mark.parametrize("text", ["[" * DEEPEST + "]" * DEEPEST, json.dumps([["[{" * 200, {}]] * 200), '"é"'])
def test_shallow_json_is_read_however_many_brackets_it_holds(text):
    assert loads(text.encode()) == json.loads(text)


@pytest.mark.parametrize("opening", ["[", '{"a":', '["]",', '["\\"]",', '["\\\\",'])
def test_deep_json_is_refused_before_it_is_parsed(opening):
    with pytest.raises(ValueError, match="nested too deeply"):
        loads((opening * (DEEPEST + 1)).encode())
