from gnorms.store.study import StudyFolder
from gnorms.warehouse.build import run_dbt
from tests.corpora import copy_study


def test_unit_and_data_tests_pass(quick_study, tmp_path):
    folder = StudyFolder.at(copy_study(quick_study, tmp_path))
    run_dbt(folder, "test", "--exclude", "path:models/marts/bias")
    log = (folder.store / "dbt" / "logs" / "dbt.log").read_text()
    assert "PASS stg_posts::" in log
    assert "PASS norms_sample::" in log
