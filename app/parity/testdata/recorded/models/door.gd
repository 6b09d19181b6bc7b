class_name Door
extends StaticBody3D
