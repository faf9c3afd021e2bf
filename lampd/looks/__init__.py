"""Turns a description into a program: scenes, pictures, search and the lamp model."""
