import nbformat
from nbclient import NotebookClient


def test_the_tour_runs(pytestconfig, tmp_path):
    notebook = nbformat.read(pytestconfig.rootpath / "python/examples/tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert all(cell.outputs for cell in notebook.cells if cell.cell_type == "code")
    assert (tmp_path / "tour.lockstep").exists()
