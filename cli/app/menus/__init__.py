"""Every menu, question and form, each written once as the data of `cli.app.prompts`."""
