"""The Rasa assistant and its front ends: command line, shell, web, voice and studies."""
