"""Jupyter's own conformance tests, with every sample filled in."""

import jupyter_kernel_test


class TestConformance(jupyter_kernel_test.KernelTests):
    kernel_name = "bionic"
    language_name = "python"
    file_extension = ".star"
    code_hello_world = 'print("hello, world")'
    code_stderr = 'print("oops", stderr=True)'
    completion_samples = [{"text": "enumer", "matches": {"enumerate"}}, {"text": "%smallw", "matches": {"%smallworld"}}]
    complete_code_samples = ["1", 'print("hello, world")', "def f(x):\n    return x * 2\n\n", "%models"]
    incomplete_code_samples = ['print("""hello', "def f(x):\n    x * 2", "[1,"]
    invalid_code_samples = ["x = 7q", "1 +* 2"]
    code_page_something = "smallworld?"
    code_generate_error = 'fail("oops")'
    code_execute_result = [{"code": "6 * 7", "result": "42"}, {"code": "[1] + [2]", "result": "[1, 2]"}]
    code_display_data = [
        {"code": "display(plot([1, 4, 9]))", "mime": "image/svg+xml"},
        {"code": "display(models())", "mime": "text/html"},
    ]
    code_history_pattern = "6 ? 7*"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "smallworld"
    code_clear_output = "clear_output()"


class TestWelcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "bionic"
    support_iopub_welcome = True
