recipe: default.v1
assistant_id: robowhy
language: en

importers:
  - name: bot.nlu.importer.ExampleImporter

# docs/understanding.md describes the components and their settings.
pipeline:
  - name: bot.nlu.components.WordTokenizer
  - name: bot.nlu.components.QuestionClassifier

policies:
  - name: RulePolicy
    core_fallback_action_name: action_answer
