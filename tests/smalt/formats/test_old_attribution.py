"""Results on invented words that were stored before attribution had likelihood ratios."""

import re
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

ARCHIVE = Path(__file__).parent / "version-1" / "attribution.zip"


def test_every_part_shows_and_a_passage_is_still_explained(library):
    library.api.post("/api/projects/import/", {"file": SimpleUploadedFile("a.zip", ARCHIVE.read_bytes())})
    ids = {each["method"]: each["id"] for each in library.api.get("/api/experiments/").json()["results"]}
    assert set(ids) == {"style", "cosine-delta", "comparison", "style-shift"}
    for method, pk in ids.items():
        result = library.api.get(f"/api/experiments/{pk}/result/").json()
        page = library.client.get(f"/experiments/{pk}/").text
        assert "<figure" in page, method
        assert method == "style-shift" or set(re.findall(r'data-table="(.+?)"', page)) == set(result["tables"])
        assert library.api.get(f"/api/experiments/{pk}/export/report.html").status_code == 200
    detail = library.client.get(f"/experiments/{ids['style']}/detail/?passage=0").text
    assert "What speaks for ornate" in detail and 'data-clue="0"' in detail
