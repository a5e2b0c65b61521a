"""A result file is kept as it came, beside what was read from it."""

import io
import zlib

from campaign.battles.services import original_files
from campaign.designs.mul import MAX_MUL_BYTES, read_mul
from campaign.models import OriginalFile, ResultFile
from campaign.transfer import file_format
from campaign.transfer.services import campaign_file
from tests.support.campaigns.game import account
from tests.support.files.mul import armor, entity, location, send, unit_list


def scratched(duel, points):
    return unit_list(entity(location("LA", armor(points)), id=duel.id))


def test_it_can_be_read_again_here_and_wherever_the_campaign_is_loaded(duel, game):
    data = scratched(duel, 4).replace(b"\n", b"\r\n")
    send(duel.alice, duel.ravens, data)
    content = io.BytesIO(game.download())
    copy = campaign_file.load(content, founder=account("host"), key="copy")
    for campaign_id in (game.pk, copy.pk):
        file = ResultFile.objects.get(campaign=campaign_id)
        assert file.original.content == data
        assert list(read_mul(file.original.content).entities) == file.entities


def test_it_goes_when_the_file_is_taken_back(duel):
    send(duel.alice, duel.ravens, scratched(duel, 4))
    duel.alice.post("campaign:take_back_file", OriginalFile.objects.get().result_file)
    assert not OriginalFile.objects.exists()


def test_a_file_is_known_again_though_an_earlier_version_read_it_differently(duel):
    send(duel.alice, duel.ravens, scratched(duel, 4))
    ResultFile.objects.update(digest="as it was read then")
    assert "already been uploaded" in send(duel.alice, duel.ravens, scratched(duel, 4))


def test_the_oldest_make_room_and_what_was_read_from_them_stays(duel, monkeypatch):
    files = [scratched(duel, points) for points in (6, 5, 4)]
    room = sum(len(read_mul(data).packed) for data in files[1:])
    monkeypatch.setattr(original_files, "MOST_BYTES_IN_A_CAMPAIGN", room)
    send(duel.alice, duel.ravens, *files)
    assert [each.content for each in OriginalFile.objects.order_by("pk")] == files[1:]
    assert ResultFile.objects.count() == 3


def test_one_that_is_too_large_to_keep_is_still_used(duel, monkeypatch):
    monkeypatch.setattr(original_files, "MOST_BYTES_OF_ONE", 10)
    assert "Left arm armor 16 → 4" in send(duel.alice, duel.ravens, scratched(duel, 4))
    assert not OriginalFile.objects.exists()


def test_the_largest_that_is_kept_fits_a_campaign_file():
    values = {"packed": bytes(original_files.MOST_BYTES_OF_ONE)}
    file_format.check(io.BytesIO(file_format.write([file_format.Record("campaign.originalfile", 1, values)])))


def test_no_more_is_unpacked_than_a_mul_may_hold():
    assert len(OriginalFile(packed=zlib.compress(bytes(3 * MAX_MUL_BYTES))).content) == MAX_MUL_BYTES + 1
