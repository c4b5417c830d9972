"""Under pytest-xdist."""

from .conftest import APP, evidence, properties


def test_each_worker_has_its_own_board_and_keeps_to_an_image(suite, sim, make_build):
    suite.rig(sim(), sim())
    builds = {version: str(make_build("--version", version, script=APP)) for version in "ab"}
    suite.tests(f"""
        import os, pathlib, time
        @pytest.mark.parametrize("version", [
            pytest.param(v, marks=pytest.mark.hil(build={builds}[v])) for v in "abababab"
        ])
        def test_it(hil_board, version, record_property):
            hil_board.console.expect(f"ready {{version}}")
            record_property("ran", os.environ["PYTEST_XDIST_WORKER"] + hil_board.name + version)
            # The workers go in step, so that neither is done early and takes the other's tests.
            with open(hil_board.name, "a") as steps:
                steps.write("x")
            done = lambda name: os.path.getsize(name) if os.path.exists(name) else 0
            while min(done("b0"), done("b1")) < done(hil_board.name):
                time.sleep(0.01)
    """)
    result = suite.run("--hil-rig", "hil.yaml", "-n", "auto")
    assert list(result.outcomes.values()) == ["passed"] * 8, result.text
    ran = {properties(case)["ran"] for case in result.cases.values()}
    assert [len(ran), len({r[3:5] for r in ran}), len({r[5] for r in ran})] == [2, 2, 2]
    links = [properties(case)["hil_evidence"] for case in result.cases.values()]
    assert all(link.startswith(str(evidence(result))) for link in links)


def test_workers_take_turns_on_too_few_boards(suite, sim, make_build):
    suite.rig(sim())
    suite.tests("""
        @pytest.mark.parametrize("n", range(4))
        def test_it(hil_board, n): hil_board.console.expect("Hello world!")
    """)
    result = suite.run(f"--hil-build={make_build()}", "--hil-wait", "0", "-n", "2")
    assert list(result.outcomes.values()) == ["passed"] * 4, result.text


def test_the_controller_blames_the_rig_with_no_option_given(suite):
    suite.tests("def test_it(hil_evidence): raise hil.RigError('cable')")
    result = suite.run("-n", "1", "-x")
    assert (result.status, result.outcomes) == (75, {"test_it": "error"}), result.text
