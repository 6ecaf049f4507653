import auctor


def test_a_copied_signature_does_not_make_another_writer_the_author(make_writers):
    writers, signature = make_writers(difference=0.05), " -- sent with best wishes from the north tower"
    known = writers.rows("ABCDEFGH", works=6, texts=1, words=80)
    for row in known[:6]:
        row["text"] += signature
    result = auctor.verify(known, [writers.text("Z", 80) + signature for _ in range(10)], author="A")
    assert result.basis.changes["signatures and headers"] == 6
    assert "same" not in [finding.verdict for finding in result]
