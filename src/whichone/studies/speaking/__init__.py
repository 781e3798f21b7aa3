"""Viethen, Dale and Guhe (2011): which attributes do people use when they refer to a thing again?"""
