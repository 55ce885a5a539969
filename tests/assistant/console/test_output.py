from assistant.console.output import print_record
from assistant.session.record import Record, Response


def test_a_reply_cannot_steer_the_terminal(capsys):
    print_record(Record("chat", "", None, Response("done", "Noted: \x1b[2Jgone."), None), as_json=False)
    assert capsys.readouterr().out == "Noted: \ufffd[2Jgone.\n"
